from oracle_host.cli.main import main

main()
