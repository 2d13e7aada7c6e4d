// `npm run generate`, from the top of the repository.
import fs from 'node:fs';
import path from 'node:path';
import { GENERATED_FOLDERS, generatedFiles } from './files.ts';

for (const folder of GENERATED_FOLDERS) fs.rmSync(folder, { recursive: true, force: true });
for (const [file, text] of Object.entries(generatedFiles())) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
