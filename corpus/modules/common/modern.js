export const twice = (x) => 2 * x;
export default "usual";
