import { expose } from 'comlink';
import { openReviewer } from '../src/app/session/review-service';

expose({ open: openReviewer });
