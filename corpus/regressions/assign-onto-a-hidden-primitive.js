const holder = { value: 7 };
const wrapper = Object.assign(holder.value, { unit: "m" });
console.log(typeof wrapper, wrapper + 1, wrapper.unit);
