import { MODELS, type ModelName } from './catalogue';
import { classicalModel } from './classical/classical-model';
import { networkModel } from './deep/network-model';
import { singleTaskModel } from './deep/single-task-model';
import type { Model } from './model';
import { plusModel } from './plus/plus-model';

export function modelNamed(name: ModelName): Model<unknown> {
  if (MODELS[name].family === 'classical') return classicalModel;
  if (MODELS[name].family === 'plus') return plusModel;
  return name === 'stdirt' ? singleTaskModel : networkModel;
}
