import { expose } from 'comlink';
import { formsService } from '../src/app/session/forms-service';

expose(formsService);
