#pragma once

#include <QScrollArea>
#include <QVBoxLayout>

namespace farfield {

/// Fills the panel with a page that scrolls, and gives the page's column.
inline QVBoxLayout* addScrollingColumn(QWidget& panel) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(10, 8, 10, 8);
    auto* scroll = new QScrollArea;
    scroll->setWidget(page);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    (new QVBoxLayout(&panel))->addWidget(scroll);
    panel.layout()->setContentsMargins({});
    return column;
}

} // namespace farfield
