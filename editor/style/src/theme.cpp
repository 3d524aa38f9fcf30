#include "style/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

namespace farfield {
namespace {

struct Colours {
    const char* window;
    const char* base;
    const char* text;
    const char* muted;
    const char* border;
    const char* hover;
    const char* checked;
    const char* wrong;
    const char* doubtful;
};

constexpr Colours darkColours{"#232831", "#1b2028", "#d5dae1", "#8b94a3", "#10131a",
                              "#303846", "#34465f", "#ff8a8a", "#f0c05a"};
constexpr Colours lightColours{"#eef0f3", "#ffffff", "#1d2430", "#5d6675", "#c6ccd6",
                               "#dde2ea", "#c5d9f3", "#b3261e", "#8a5a00"};

class TintedIcon final : public QIconEngine {
public:
    explicit TintedIcon(QIcon shape) : shape_(std::move(shape)) {}

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
        QPixmap picture = shape_.pixmap(size, 1);
        QPainter painter(&picture);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(picture.rect(), QApplication::palette().color(
                                             mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                             mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::Text));
        painter.end();
        return picture;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QIconEngine* clone() const override { return new TintedIcon(shape_); }

private:
    QIcon shape_;
};

} // namespace

void applyTheme(Theme theme) {
    const Colours& colours = theme == Theme::dark ? darkColours : lightColours;
    QPalette palette{QColor(colours.window), QColor(colours.window)};
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, blend(colours.muted, colours.window, 0.35));
    }
    palette.setColor(QPalette::Button, theme == Theme::dark ? QColor(0x2B, 0x32, 0x3E) : QColor(0xF7, 0xF8, 0xFA));
    palette.setColor(QPalette::Base, colours.base);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::Mid, blend(colours.muted, colours.window, 0.55));
    palette.setColor(QPalette::ToolTipBase, colours.window);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, QColor(0x32, 0x72, 0xBC));
    palette.setColor(QPalette::HighlightedText, Qt::white);

    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QApplication::setWindowIcon(QIcon(":/icons/farfield.svg"));
    qApp->setStyleSheet(QString(R"(
        QToolBar { border: none; border-bottom: 1px solid %5; padding: 3px 4px; spacing: 3px; }
        QToolButton { border: none; border-radius: 4px; padding: 3px; }
        QToolButton:hover { background: %6; }
        QToolButton:checked { background: %7; }
        QToolButton::menu-indicator { image: none; }
        QToolBar::separator { background: %6; width: 1px; margin: 4px; }
        QDockWidget { titlebar-close-icon: url(:/icons/close.svg); }
        QDockWidget::close-button { border: none; subcontrol-position: right; right: 6px; }
        QDockWidget::title { background: %1; padding: 4px 8px; }
        QMainWindow::separator, QSplitter::handle { background: %5; width: 3px; height: 3px; }
        QTabBar { qproperty-drawBase: 0; }
        QTabBar::tab { color: %4; border: none; border-bottom: 2px solid transparent; padding: 4px 10px; }
        QTabBar::tab:selected { color: %3; border-bottom: 2px solid #3b82d0; }
        QTreeView::item { min-height: 21px; }
        QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
        QMessageBox { messagebox-warning-icon: url(:/icons/warning.svg); messagebox-critical-icon: url(:/icons/error.svg); }
        QMessageBox { messagebox-question-icon: url(:/icons/question.svg); }
        QMessageBox { messagebox-information-icon: url(:/icons/information.svg); }
        #inset { border: 1px solid %4; }
        QCheckBox::indicator, QAbstractItemView::indicator { width: 12px; height: 12px; border-radius: 3px; }
        QCheckBox::indicator, QAbstractItemView::indicator { border: 1px solid %4; background: %2; }
        QCheckBox::indicator:checked, QAbstractItemView::indicator:checked { background: #3272bc; image: url(:/icons/tick.svg); }
        QCheckBox::indicator:indeterminate { background: %4; }
        QHeaderView { background: %2; }
        QHeaderView::section, QTableCornerButton::section { background: %2; color: %4; border: none; padding: 3px 4px; }
        QStatusBar { border-top: 1px solid %5; }
        QStatusBar::item { border: none; }
        QStatusBar QProgressBar { background: %5; border: none; border-radius: 3px; }
        QStatusBar QProgressBar::chunk { background: #3b82d0; border-radius: 3px; }
        QStatusBar QProgressBar[over="true"]::chunk { background: %8; }
        QStatusBar QLabel[over="true"] { color: %8; }
        QToolTip { background: %6; color: %3; border: none; padding: 4px; }
        #muted { color: %4; }
        #title { font-weight: bold; }
        #section-title { font-weight: bold; color: %4; padding-top: 8px; }
        #sentence { background: %2; border-radius: 4px; padding: 8px; }
        #error { color: %8; }
        #warning { color: %9; }
    )")
                            .arg(colours.window, colours.base, colours.text, colours.muted, colours.border,
                                 colours.hover, colours.checked, colours.wrong, colours.doubtful));
}

Theme currentTheme() {
    return hasLightPalette() ? Theme::light : Theme::dark;
}

QIcon themedIcon(const QString& name) {
    return QIcon(new TintedIcon(QIcon(":/icons/" + name + ".svg")));
}

QIcon markIcon(Mark mark, int lod) {
    return {QPixmap::fromImage(markImage(mark, lodColour(lod), 2))};
}

QIcon severityIcon(Severity severity) {
    return QIcon(severity == Severity::error ? ":/icons/error.svg" : ":/icons/warning.svg");
}

} // namespace farfield
