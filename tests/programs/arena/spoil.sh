#!/bin/sh
# A sound brain with one fault. Its second argument runs on each `line` that the brain is to hear,
# and its third on each that the brain has said.
while read -r line; do
    line=${line%?} # The carriage return.
    eval "$2"
    echo "$line"
    [ "$line" != END ] || exit
done | "$1" | while read -r line; do
    eval "$3"
    echo "$line"
done
