// What the page does for the eye, the ear and the hand: moving cards, clocks, a chime and a buzz.

const FLIGHT_MS = 450;
const HURRY_SECONDS = 10;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let clocksToldAt = 0;
let audio;

/** For an element that has just come onto the page. */
export function welcome(element) {
  for (const list of element.querySelectorAll("[data-follow]")) list.scrollTop = list.scrollHeight;
  if (element.dataset.from) fly(element);
}

function fly(card) {
  const [from, to] = [card.dataset.from, card.dataset.to].map((id) => document.getElementById(id));
  if (!from || !to || stillness.matches || !document.documentElement.dataset.motion) return;
  const at = (place, scale) => {
    const { x, y, width, height } = place.getBoundingClientRect();
    return `translate(${x + width / 2}px, ${y + height / 2}px) translate(-50%, -50%) scale(${scale})`;
  };
  const frames = [
    { transform: at(from, 1), opacity: 1 },
    { transform: at(to, 1), opacity: 1, offset: 0.75 },
    { transform: at(to, 0.3), opacity: 0 },
  ];
  card.animate(frames, { duration: FLIGHT_MS, easing: "ease-out" });
}

/** The door has just said how many seconds are left. */
export function restartClocks() {
  clocksToldAt = Date.now();
}

export function showClocks() {
  for (const clock of document.querySelectorAll("time[data-left]")) {
    const left = Math.max(Math.ceil(clock.dataset.left - (Date.now() - clocksToldAt) / 1000), 0);
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("hurry", left <= HURRY_SECONDS);
  }
}

/** A browser makes no sound until the page has been touched. */
export function unlockSound() {
  audio ??= window.AudioContext && new AudioContext();
  if (audio?.state !== "running") audio?.resume().catch(() => {});
}

export function announceTurn() {
  if (!audio) return;
  navigator.vibrate?.(80);
  [660, 880].forEach((pitch, index) => {
    const start = audio.currentTime + 0.12 * index;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}
