import '@fontsource-variable/inter/wght.css';
import { mount } from 'svelte';
import sessionScript from '../../workers/session?worker&url';
import App from './App.svelte';
import type { Session } from './session/session';
import { startWorker } from './session/start-worker';
import { Workspace } from './state/workspace.svelte';
import './styles.css';

mount(App, { target: document.body, props: { workspace: new Workspace(startWorker<Session>(sessionScript)) } });
