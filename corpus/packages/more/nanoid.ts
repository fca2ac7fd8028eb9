import { nanoid, customAlphabet } from "nanoid";
console.log(nanoid().length, /^[ab]{9}$/.test(customAlphabet("ab", 9)()));
