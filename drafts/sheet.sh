#!/bin/bash
o=$1; shift; f=; for i in "$@"; do rsvg-convert -w 1900 -h ${H:-750} -a -b white /tmp/pics/$i.svg -o /tmp/pics/$i.png; f="$f /tmp/pics/$i.png"; done; convert $f -background gray -${A:-append} /tmp/$o.png
