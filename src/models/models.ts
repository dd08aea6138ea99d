import { MODELS, type ModelName } from './catalogue';
import { classicalModel } from './classical/classical-model';
import { networkModel } from './deep/network-model';
import { singleTaskModel } from './deep/single-task-model';
import type { Model } from './model';

export function modelNamed(name: ModelName): Model<unknown> {
  if (MODELS[name].family === 'classical') return classicalModel;
  return name === 'stdirt' ? singleTaskModel : networkModel;
}
