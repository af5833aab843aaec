// The bundler gathers every imported style sheet into editor.css.
declare module "*.css";
