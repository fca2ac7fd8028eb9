const println = (...values) => console.log(...values.slice(0, 1));

const tick = () => Date.now() * 1000;

const tick_d = () => Date.now() * 1000;

const synchronized = (object, body) => {
  if (typeof object !== "function" && (typeof object !== "object" || object === null)) throw new TypeError();
  return body();
};

const parallel = (tasks, body) => {
  const errors = [];
  for (let task = 0, count = +tasks; task < count; task++) {
    try {
      body(task);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
};
