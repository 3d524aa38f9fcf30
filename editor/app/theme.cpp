#include "app/theme.h"

#include <QApplication>
#include <QIcon>
#include <QPalette>

namespace farfield {

void applyTheme() {
    const QColor window(0x23, 0x28, 0x31);
    const QColor text(0xD5, 0xDA, 0xE1);
    const QColor muted(0x8B, 0x94, 0xA3);
    QPalette palette(window, window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, muted.darker(130));
    }
    palette.setColor(QPalette::Base, QColor(0x1B, 0x20, 0x28));
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::ToolTipBase, window);
    palette.setColor(QPalette::PlaceholderText, muted);
    palette.setColor(QPalette::Highlight, QColor(0x3B, 0x82, 0xD0));
    palette.setColor(QPalette::HighlightedText, Qt::white);

    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QApplication::setWindowIcon(QIcon(":/icons/farfield.svg"));
    qApp->setStyleSheet(R"(
        QToolBar { border: none; border-bottom: 1px solid #10131a; padding: 3px 6px; spacing: 3px; }
        QToolBar QToolButton { border: none; border-radius: 4px; padding: 4px 7px; }
        QToolBar QToolButton:hover { background: #303846; }
        QToolBar QToolButton:checked { background: #34465f; }
        QToolBar::separator { background: #39414f; width: 1px; margin: 5px 6px; }
        QDockWidget { titlebar-close-icon: url(:/icons/close.svg); }
        QDockWidget::close-button { border: none; subcontrol-position: right; right: 6px; }
        QTreeView { padding: 0 6px; background: #1b2028; }
        QTreeView::item { height: 22px; }
        QDockWidget::title { background: #232831; padding: 6px 8px; }
        QMainWindow::separator { background: #10131a; width: 2px; height: 2px; }
        QHeaderView::section { background: #1b2028; color: #8b94a3; border: none; padding: 5px 6px; }
        QStatusBar { border-top: 1px solid #10131a; }
        QStatusBar::item { border: none; }
        QProgressBar { background: #10131a; border: none; border-radius: 3px; }
        QProgressBar::chunk { background: #3b82d0; border-radius: 3px; }
        QToolTip { background: #303846; color: #d5dae1; border: none; padding: 4px; }
        #hint { color: #8b94a3; }
    )");
}

} // namespace farfield
