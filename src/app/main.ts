import '@fontsource-variable/inter/wght.css';
import { mount } from 'svelte';
import sessionScript from '../../workers/session?worker&url';
import App from './App.svelte';
import { Workspace } from './state/workspace.svelte';
import './styles.css';

mount(App, { target: document.body, props: { workspace: new Workspace(sessionScript) } });
