#!/bin/sh
# A brain that runs its first argument whenever it is asked to move. `next` prints the other
# arguments in turn, from the start in each game. What it hears goes to the file `heard.PID`.
on_move=$1
shift
script="$*"
next() {
    echo "${left%% *}" | tr _ ' '
    left=${left#* }
}
while read -r line; do
    line=${line%?} # The carriage return.
    echo "$line" >>"heard.$$"
    case $line in
        ABOUT) echo 'name="mock"' ;;
        START* | RECTSTART*) left=$script && echo OK ;;
        BEGIN | TURN* | DONE) eval "$on_move" ;;
        END) exit ;;
    esac
done
