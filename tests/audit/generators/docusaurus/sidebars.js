module.exports = {
  manual: [
    'intro',
    {type: 'category', label: 'Guide', link: {type: 'generated-index', slug: '/all'}, items: ['guide/depths']},
    'guide/setup', // missing-file, which stops the build
  ],
};
