import { count } from "./values.js";

console.log("later", import.meta.main);
export default count;
