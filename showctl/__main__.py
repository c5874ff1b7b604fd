from showctl.cli.main import main

main()
