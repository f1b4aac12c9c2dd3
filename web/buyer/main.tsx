import '../shared/base.css';
import './page.css';
import { render } from 'preact';
import { chooseLanguage } from '../shared/language.js';
import { readLinkParams } from './link-params.js';
import { Page } from './page.js';

const params = readLinkParams();
chooseLanguage(params.language);
// A link that differs only in its fragment does not load the page anew.
addEventListener('hashchange', () => location.reload());
render(<Page params={params} />, document.getElementById('page') as HTMLElement);
