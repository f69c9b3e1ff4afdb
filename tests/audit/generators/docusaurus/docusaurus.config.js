const config = {
  title: 'Harbour',
  url: 'https://example.com',
  baseUrl: '/harbour/',
  onBrokenLinks: 'warn',
  markdown: {hooks: {onBrokenMarkdownLinks: 'warn'}},
  i18n: {defaultLocale: 'en', locales: ['en', 'fr']},
  presets: [['classic', {docs: {routeBasePath: 'manual', sidebarPath: require.resolve('./sidebars.js')}}]],
  plugins: [['@docusaurus/plugin-client-redirects', {redirects: [{from: '/old', to: '/about'}]}]],
};
module.exports = config;
