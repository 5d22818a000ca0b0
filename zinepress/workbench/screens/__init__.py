"""The workbench's screens: each file parses its forms, calls actions, and renders templates."""

from zinepress.workbench.screens import assets, jobs
from zinepress.workbench.screens.bank import catalogue, orders
from zinepress.workbench.screens.desk import history, home, settings, setup
from zinepress.workbench.screens.editing import (
    files,
    forms,
    pictures,
    preview,
    problems,
    secret_players,
)
from zinepress.workbench.screens.games import corrections, names, numbers, ratings, register
from zinepress.workbench.screens.imports import articles, back_issues, columns, reports, scans
from zinepress.workbench.screens.issues import drafts, proofs
from zinepress.workbench.screens.press import checklist, press_settings, uploading, web
from zinepress.workbench.screens.readers import accounts, readership

SCREENS = (
    accounts.routes,
    articles.routes,
    assets.routes,
    back_issues.routes,
    catalogue.routes,
    checklist.routes,
    columns.routes,
    corrections.routes,
    drafts.routes,
    files.routes,
    forms.routes,
    history.routes,
    home.routes,
    jobs.routes,
    names.routes,
    numbers.routes,
    orders.routes,
    pictures.routes,
    press_settings.routes,
    preview.routes,
    problems.routes,
    proofs.routes,
    ratings.routes,
    readership.routes,
    register.routes,
    reports.routes,
    scans.routes,
    secret_players.routes,
    settings.routes,
    setup.routes,
    uploading.routes,
    web.routes,
)
