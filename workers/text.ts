import { expose } from 'comlink';
import { textService } from '../src/app/session/text-service';

expose(textService);
