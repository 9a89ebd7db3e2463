// node drive.mjs bgio|colyseus: starts that server on loopback, drives it, prints one JSON line.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { DECK, HAND, SEATS } from './rules.mjs';

const peer = process.argv[2];
const { TABLES = 50, WARM_S = 5, MEASURE_S = 12, SOLO_MOVES = 2000, SOLO_S = 4 } = process.env;
const here = (file) => new URL(file, import.meta.url);
const { openTable, packages } = await import(here(`${peer}-client.mjs`));

const server = fork(here(`${peer}-server.mjs`), { execArgv: ['--expose-gc'], stdio: ['ignore', 2, 2, 'ipc'] });
process.on('exit', () => server.kill());
server.on('exit', () => { console.error(`${peer}: server died`); process.exit(1); });
setTimeout(() => { console.error(`${peer}: stalled`); process.exit(1); }, (+WARM_S + +MEASURE_S + +SOLO_S + 60) * 1e3);
const [{ address, port }] = await once(server, 'message');
assert.equal(address, '127.0.0.1');
const stats = async (gc = false) => { server.send({ gc }); return (await once(server, 'message'))[0]; };

// Closed loop: a table's next move is sent once all four seats have applied the last one.
class Table {
  moves = 0;
  seen = Array(SEATS).fill(0);

  async open() {
    this.seats = await openTable(`http://${address}:${port}`, (seat, moves) => this.update(seat, moves));
    return this;
  }

  update(seat, moves) {
    if (moves <= this.seen[seat]) return;
    this.seen[seat] = moves;
    const ms = performance.now() - this.sentAt;
    if (seat === this.moves % SEATS) this.moverMs = ms;
    if (this.seen.every((n) => n === moves)) { this.moves = moves; this.done({ mover: this.moverMs, all: ms }); }
  }

  async run(seconds, maxMoves = 20000) {
    const end = performance.now() + seconds * 1e3, samples = [];
    while (performance.now() < end && samples.length < maxMoves) {
      samples.push(await new Promise((done) => {
        this.done = done;
        this.sentAt = performance.now();
        this.seats[this.moves % SEATS].play(this.moves % HAND);
      }));
    }
    return samples;
  }

  // Seats agree on what is public, see only their own hand, and no card is lost or doubled.
  check() {
    const views = this.seats.map((s) => s.view());
    const open = (v) => [v.deckCount, v.discardCount, v.players.map((p) => [p.tableau, p.handCount])];
    views.forEach((v, seat) => {
      assert.deepEqual(open(v), open(views[0]));
      v.players.forEach((p, i) => assert.equal(p.hand?.length ?? 0, i === seat ? HAND : 0));
    });
    const cards = views.flatMap((v, seat) => [...v.players[seat].hand, ...v.players[seat].tableau]);
    assert.equal(new Set(cards).size, cards.length);
    assert.equal(cards.length + views[0].deckCount + views[0].discardCount, DECK);
  }
}

const round = (x, digits = 1) => +x.toFixed(digits);
const cpu = (a, b) => b.user + b.system - a.user - a.system;
const pct = (xs, p) => round(xs.toSorted((a, b) => a - b)[Math.floor(xs.length * p)], 3);
const runAll = async (seconds) => (await Promise.all(tables.map((t) => t.run(seconds)))).reduce((n, s) => n + s.length, 0);

await sleep(500);
const idle = await stats(true);
const tables = [];
for (let i = 0; i < TABLES; i++) tables.push(await new Table().open());
const joined = await stats(true);

await runAll(WARM_S);
const before = await stats(), started = performance.now();
const moves = await runAll(MEASURE_S);
const seconds = (performance.now() - started) / 1e3, after = await stats();
const played = await stats(true);
for (const t of tables) { t.check(); t.seats.forEach((s) => s.close()); }

await sleep(300); // then one fresh table alone on the warm server
const solo = await new Table().open();
await solo.run(0.5, 100);
const soloBefore = await stats();
const samples = await solo.run(SOLO_S - 0.5, SOLO_MOVES);
const soloAfter = await stats();
solo.check();

const players = TABLES * SEATS, MiB = 2 ** 20;
const version = (name) => JSON.parse(readFileSync(here(`node_modules/${name}/package.json`))).version;
console.log(JSON.stringify({
  peer: packages.map((name) => `${name}@${version(name)}`).join(' '), node: process.version, tables: +TABLES, moves,
  cpu_us_per_move: round(cpu(before, after) / moves),
  sys_us_per_move: round((after.system - before.system) / moves),
  bytes_down_per_update_per_client: round((after.out - before.out) / moves / SEATS),
  bytes_up_per_move: round((after.in - before.in) / moves),
  rss_idle_mib: round(idle.rss / MiB), rss_joined_mib: round(joined.rss / MiB), rss_loaded_mib: round(after.rss / MiB),
  rss_kib_per_player: round((joined.rss - idle.rss) / 1024 / players),
  heap_kib_per_player: round((joined.heapUsed - idle.heapUsed) / 1024 / players),
  heap_after_play_mib: round(played.heapUsed / MiB),
  solo_moves: samples.length, solo_cpu_us_per_move: round(cpu(soloBefore, soloAfter) / samples.length),
  rtt_mover_p50_ms: pct(samples.map((s) => s.mover), 0.5), rtt_mover_p99_ms: pct(samples.map((s) => s.mover), 0.99),
  rtt_all_p50_ms: pct(samples.map((s) => s.all), 0.5), rtt_all_p99_ms: pct(samples.map((s) => s.all), 0.99),
  wall_moves_per_s: Math.round(moves / seconds), loadavg: round(loadavg()[0], 2),
}));
process.exit(0);
