from gamenight_cli.main import main

main(prog_name="gamenight")
