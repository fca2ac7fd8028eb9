// variant: O2 graph
const target = {
  set value(given) {
    console.log(given);
  },
};
target.value ^= 1;
