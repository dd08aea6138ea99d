import { expose } from 'comlink';
import { Session } from '../src/app/session/session';
import fitScript from './fit?worker&url';
import forecastScript from './forecast?worker&url';
import textScript from './text?worker&url';

expose(new Session({ fit: fitScript, forecast: forecastScript, text: textScript }));
