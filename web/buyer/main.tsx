import '../shared/base.css';
import { chooseLanguage } from '../shared/language.js';

chooseLanguage();
