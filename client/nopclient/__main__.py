from nopclient.cli import main

main(prog_name="nopclient")
