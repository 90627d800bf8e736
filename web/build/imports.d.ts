// The types of the imports that languages.js makes.

declare module "languages:table" {
  const table: Record<string, { name: string; alphabet: string; other_codes: string[] }>;
  export default table;
}

declare module "phrases:*" {
  const byLanguage: Record<string, Record<string, string | Record<string, string>>>;
  export default byLanguage;
}
