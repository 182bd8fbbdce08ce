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
          - section: The model
            contents:
              - library/gaussian.ipynb
              - library/posterior.ipynb
              - library/covariance.ipynb
              - library/gaps.ipynb
              - library/canonical.ipynb
          - section: Fitting
            contents:
              - library/moments.ipynb
              - library/roots.ipynb
              - library/measure.ipynb
              - library/rank.ipynb
              - library/estimate.ipynb
              - library/em.ipynb
          - section: Choosing a model
            contents:
              - library/downdate.ipynb
              - library/folds.ipynb
              - library/tuning.ipynb
              - library/holdout.ipynb
              - library/selection.ipynb
              - library/comparison.ipynb
          - section: Showing the work
            contents:
              - library/explanation.ipynb
              - library/contrasts.ipynb
              - library/hypotheses.ipynb
              - library/steps.ipynb
              - library/summary.ipynb
          - section: Pictures
            contents:
              - library/plot.ipynb
              - library/plot_line.ipynb
              - library/plot_plane.ipynb
              - library/plot_results.ipynb
              - library/plot_view.ipynb
              - library/plot_style.ipynb
          - section: Reading data
            contents:
              - library/labels.ipynb
              - library/tables.ipynb
              - library/training.ipynb
              - library/labelled.ipynb
              - library/distributed.ipynb
              - library/datasets.ipynb
          - section: The estimators
            contents:
              - library/rule.ipynb
              - library/fitting.ipynb
              - library/predicting.ipynb
              - library/estimators.ipynb
              - library/storage.ipynb
          - section: Machinery
            contents:
              - library/blocks.ipynb
              - library/display.ipynb
              - library/main.ipynb
              - library/init.ipynb
