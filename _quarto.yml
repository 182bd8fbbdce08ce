# Paths are relative to nbs/, where a symlink to this file stands. Build with `make site`.
project:
  type: website
  output-dir: _docs
  render: ["*.ipynb", "!checks/"]
  resources: ["katex/", "site.js"]

format:
  html:
    theme: [default, theme.scss]
    toc: true
    toc-depth: 2
    toc-location: body
    toc-title: On this page
    highlight-style: github
    tbl-colwidths: false
    code-copy: hover
    grid: {sidebar-width: 270px, body-width: 960px, margin-width: 0px}
    # pages.py adds KaTeX and site.js to each page, by relative addresses.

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
          - section: core
            contents:
              - library/core/blocks.ipynb
              - library/core/threads.ipynb
              - library/core/progress.ipynb
              - library/core/warn.ipynb
              - library/core/deferred.ipynb
              - library/core/roots.ipynb
          - section: model
            contents:
              - library/model/gaussian.ipynb
              - library/model/classifier.ipynb
              - library/model/posterior.ipynb
              - library/model/covariance.ipynb
              - library/model/tails.ipynb
              - library/model/layout.ipynb
              - library/model/missing.ipynb
              - library/model/directions.ipynb
              - library/model/canonical.ipynb
              - library/model/reduced.ipynb
              - library/model/maps.ipynb
              - library/model/mixture.ipynb
              - library/model/committee.ipynb
              - library/model/uncertainty.ipynb
              - library/model/linear.ipynb
              - library/model/quadratic.ipynb
          - section: fit
            contents:
              - library/fit/moments.ipynb
              - library/fit/summarise.ipynb
              - library/fit/accumulate.ipynb
              - library/fit/redundancy.ipynb
              - library/fit/settings.ipynb
              - library/fit/estimate.ipynb
              - library/fit/target.ipynb
              - library/fit/workspace.ipynb
              - library/fit/singular.ipynb
              - library/fit/typicality.ipynb
              - library/fit/em.ipynb
              - library/fit/information.ipynb
              - library/fit/fence.ipynb
              - library/fit/mcd.ipynb
              - library/fit/robust.ipynb
              - library/fit/wilks.ipynb
              - library/fit/stepwise.ipynb
              - library/fit/forward.ipynb
              - library/fit/normal_scores.ipynb
              - library/fit/optimal_scores.ipynb
              - library/fit/relevance.ipynb
              - library/fit/subclasses.ipynb
              - library/fit/donors.ipynb
              - library/fit/sweep.ipynb
          - section: tuning
            contents:
              - library/tuning/copies.ipynb
              - library/tuning/downdate.ipynb
              - library/tuning/folds.ipynb
              - library/tuning/losses.ipynb
              - library/tuning/search.ipynb
              - library/tuning/holdout.ipynb
              - library/tuning/incomplete.ipynb
              - library/tuning/selection.ipynb
              - library/tuning/study.ipynb
              - library/tuning/members.ipynb
              - library/tuning/views.ipynb
              - library/tuning/stacking.ipynb
              - library/tuning/candidates.ipynb
              - library/tuning/assemble.ipynb
          - section: data
            contents:
              - library/data/labels.ipynb
              - library/data/containers.ipynb
              - library/data/cells.ipynb
              - library/data/tables.ipynb
              - library/data/levels.ipynb
              - library/data/training.ipynb
              - library/data/pitfalls.ipynb
              - library/data/named_moments.ipynb
              - library/data/distributed.ipynb
              - library/data/rule.ipynb
              - library/data/answers.ipynb
              - library/data/omissions.ipynb
              - library/data/schema.ipynb
              - library/data/storage.ipynb
              - library/data/version1.ipynb
          - section: report
            contents:
              - library/report/display.ipynb
              - library/report/explanation.ipynb
              - library/report/contributions.ipynb
              - library/report/suspect.ipynb
              - library/report/contrasts.ipynb
              - library/report/cases.ipynb
              - library/report/advice.ipynb
              - library/report/summary.ipynb
              - library/report/descriptives.ipynb
              - library/report/calculator.ipynb
              - library/report/axes.ipynb
              - library/report/hypotheses.ipynb
              - library/report/means.ipynb
              - library/report/box.ipynb
              - library/report/omissions.ipynb
              - library/report/stepwise.ipynb
              - library/report/mixtures.ipynb
              - library/report/workbook.ipynb
          - section: estimators
            contents:
              - library/estimators/fitting.ipynb
              - library/estimators/predicting.ipynb
              - library/estimators/base.ipynb
              - library/estimators/discriminants.ipynb
              - library/estimators/mda.ipynb
              - library/estimators/state.ipynb
              - library/estimators/options.ipynb
              - library/estimators/amounts.ipynb
              - library/estimators/notices.ipynb
              - library/estimators/summary_inputs.ipynb
              - library/estimators/intervals.ipynb
          - section: evaluation
            contents:
              - library/evaluation/leave_one_out.ipynb
              - library/evaluation/comparison.ipynb
              - library/evaluation/scoring.ipynb
              - library/evaluation/refit.ipynb
              - library/evaluation/weighting.ipynb
              - library/evaluation/rates.ipynb
          - section: plot
            contents:
              - library/plot/init.ipynb
              - library/plot/line.ipynb
              - library/plot/plane.ipynb
              - library/plot/biplot.ipynb
              - library/plot/curves.ipynb
              - library/plot/results.ipynb
              - library/plot/counts.ipynb
              - library/plot/rows.ipynb
              - library/plot/view.ipynb
              - library/plot/style.ipynb
          - library/datasets.ipynb
          - library/main.ipynb
          - library/init.ipynb
