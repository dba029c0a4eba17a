"""How answers are read and marked. The pages do the same in TypeScript, in ../js/."""
