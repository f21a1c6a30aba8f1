status is-interactive; and test "$MOTES_TTY" != (tty); and exec motes --idle 5m
