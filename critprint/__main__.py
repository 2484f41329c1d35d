from critprint.cli import main

main()
