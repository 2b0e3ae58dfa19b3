from hulldown_app.cli import main

main()
