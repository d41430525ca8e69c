from tabletop_cli.main import main

main()
