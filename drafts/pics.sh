#!/bin/bash
# pictures and bare level files for a reader who has not seen the notes
d=$1; mkdir -p $d; for f in /tmp/lv/out/[1-5]*.toml; do b=$(basename $f .toml); i=${b:0:3}; grep -v '^# ' $f > $d/$b.toml
w=$(grep -m1 -A1 "^map" $f | tail -n1 | wc -c); rsvg-convert -w $((w*14>2400?w*10:w*14)) -b white /tmp/pics/$i.svg -o /tmp/t.png
if [ $w -gt 220 ]; then convert /tmp/t.png -crop $(((w+179)/180))x1@ +repage -append $d/$b.png; else cp /tmp/t.png $d/$b.png; fi; done
