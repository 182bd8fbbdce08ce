# Paths are relative to nbs/, where a symlink to this file stands. Build with `make site`.
project:
  type: website
  output-dir: _docs
  render: ["*.ipynb", "!checks/"]
  resources: ["katex/"]

format:
  html:
    theme: [default, theme.scss]
    toc: true
    toc-depth: 2
    highlight-style: github
    tbl-colwidths: false
    code-copy: hover
    html-math-method: {method: katex, url: /katex/}
    grid: {sidebar-width: 280px, body-width: 880px, margin-width: 200px}

website:
  title: gda
  description: Gaussian discriminant analysis that shows its work
  favicon: favicon.svg
  bread-crumbs: false
  page-navigation: true
  search: {location: sidebar, type: textbox}
  sidebar:
    style: docked
    collapse-level: 2
    contents:
      - text: Overview
        href: index.ipynb
      - section: Course
        contents: tutorial/*.ipynb
      - section: Guides
        contents: guides/*.ipynb
      - reference.ipynb
      - section: Derivations
        contents:
          - library/gaussian.ipynb
          - library/posterior.ipynb
          - library/moments.ipynb
          - library/covariance.ipynb
          - library/rank.ipynb
          - library/estimate.ipynb
          - library/gaps.ipynb
          - library/em.ipynb
          - library/downdate.ipynb
          - library/tuning.ipynb
          - library/canonical.ipynb
          - library/blocks.ipynb
          - library/labels.ipynb
          - library/tables.ipynb
          - library/sample.ipynb
          - library/rule.ipynb
          - library/base.ipynb
          - library/estimators.ipynb
          - library/explanation.ipynb
          - library/selection.ipynb
          - library/comparison.ipynb
          - library/hypothesis.ipynb
          - library/stepwise.ipynb
          - library/summary.ipynb
          - library/distributed.ipynb
          - library/storage.ipynb
          - library/plot.ipynb
          - library/display.ipynb
          - library/datasets.ipynb
          - library/main.ipynb
          - library/init.ipynb
