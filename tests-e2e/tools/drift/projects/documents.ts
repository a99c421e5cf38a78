import type { Project } from './project.ts'

export const projects: Project[] = [
  {
    tool: 'pandoc',
    install: { conda: ['pandoc'] },
    files: {
      'ok.md': '# Title\n',
      'cites.md': 'See [@smith].\n',
      'image.md': '![A chart](nosuch.png)\n',
      'meta.md': '---\na: [\n---\n',
    },
    healthy: ['pandoc ok.md -o ok.docx', 'pandoc -s ok.md -o ok.html'],
    broken: [
      'pandoc ok.md -o ok.pdf --pdf-engine=context',
      'pandoc ok.md -o ok.docx --reference-doc=nosuch.docx',
      'pandoc ok.md -o ok.html --template=nosuch',
      'pandoc ok.md -o ok.html --filter=nosuch',
      'pandoc ok.md -o ok.html --lua-filter=nosuch.lua',
      'pandoc ok.md -o ok.html --defaults=nosuch',
      'pandoc ok.md -o ok.html --metadata-file=nosuch.yml',
      'pandoc ok.md -t nosuch',
      'pandoc ok.md -f pdf',
      { run: 'pandoc meta.md -o ok.html', needsLines: 3 },
      'pandoc nosuch.md -o ok.html',
      'pandoc cites.md -o ok.html --citeproc --bibliography=nosuch.bib',
      'pandoc cites.md -o ok.html --citeproc --csl=nosuch.csl',
      { run: 'pandoc cites.md -o ok.html --citeproc', exitsZero: true },
      { run: 'pandoc image.md -o ok.docx', exitsZero: true },
    ],
  },
]
