/** An encoder's files on the Hugging Face hub, at one revision. */
export interface HubModel {
  id: string;
  revision: string;
  files: string[];
  bytes: number;
}

export interface CatalogueEntry extends HubModel {
  label: string;
  summary: string;
}

const FAST_TOKENIZER = ['tokenizer.json', 'tokenizer_config.json'];

export const ENCODERS: CatalogueEntry[] = [
  {
    id: 'tbs17/MathBERT',
    revision: '557b40faef7393f540211ea6614173560116b483',
    files: ['config.json', 'vocab.txt', 'model.safetensors'],
    bytes: 441e6,
    label: 'MathBERT',
    summary: 'Recommended for maths in English. The slowest to run.',
  },
  {
    id: 'Xenova/all-MiniLM-L6-v2',
    revision: '751bff37182d3f1213fa05d7196b954e230abad9',
    files: ['config.json', ...FAST_TOKENIZER, 'onnx/model.onnx'],
    bytes: 91_100_283,
    label: 'Small English',
    summary: 'MiniLM. Quick, and suits any subject in English.',
  },
  {
    id: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
    files: ['config.json', ...FAST_TOKENIZER, 'model.safetensors'],
    bytes: 479_724_289,
    label: 'Multilingual',
    summary: 'Multilingual MiniLM. Japanese and some fifty other languages.',
  },
];

export function formatMegabytes(bytes: number): string {
  return `${Math.max(1, Math.round(bytes / 1e6))} MB`;
}
