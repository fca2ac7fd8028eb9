playfuzz check "$(dirname "$0")/reduced.js" --variant 'O2' --inject logical-shift --fast-math
