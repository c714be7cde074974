from chancery.publish.command import main

main()
