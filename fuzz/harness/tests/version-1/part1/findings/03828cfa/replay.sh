playfuzz check "$(dirname "$0")/original.js" --variant 'O0' --inject logical-shift --fast-math
