import { defineConfig } from 'vitepress'

export default defineConfig({
  base: '/harbour/',
  srcDir: 'pages',
  srcExclude: ['**/parts/*.md'],
  rewrites: { 'en/:rest*': ':rest*' },
  ignoreDeadLinks: true,
  themeConfig: { sidebar: { '/guide/': { base: '/guide/', items: guide() } } }
})

function guide() {
  return [
    { text: 'good', link: 'setup' },
    { text: 'missing-file', link: 'gone' }
  ]
}
