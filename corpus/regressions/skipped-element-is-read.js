const watched = Object.defineProperty([], 0, { get: () => console.log("read") });
const [,] = watched;
const [,] = watched.entries();
watched.values().drop(1).next();
