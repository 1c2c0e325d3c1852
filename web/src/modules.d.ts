// scripts/bundle.ts gives such a file as its text.
declare module "*?text" {
  const text: string;
  export default text;
}
