import starlight from '@astrojs/starlight';
import { defineConfig } from 'astro/config';

const locales = { root: { label: 'English', lang: 'en' }, fr: { label: 'Français' } };

export default defineConfig({
  base: '/harbour',
  redirects: { '/old': '/harbour/guides/set-up/' },
  integrations: [
    starlight({
      title: 'Harbour',
      locales,
      sidebar: [
        { label: 'Guides', items: ['guides/set-up'] },
        { slug: 'guides/gone' }, // missing-file, which stops the build
      ],
    }),
  ],
});
