#include "app/dock_layouts.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QSettings>

namespace farfield {
namespace {

constexpr std::array stateKeys{"layouts/design", "layouts/test"};

/// What is left of a title bar, to drag a dock by.
class Grip : public QWidget {
public:
    QSize sizeHint() const override { return {1, 5}; }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

} // namespace

QDockWidget* DockLayouts::add(const QString& name, QWidget* panel) {
    auto* dock = docks_[name] = new QDockWidget(panel->accessibleName(), &window_);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
    connect(dock, &QDockWidget::visibilityChanged, this, &DockLayouts::fitTitles, Qt::QueuedConnection);
    return dock;
}

void DockLayouts::fitTitles() const {
    for (const auto& [name, dock] : docks_) {
        const QList<QDockWidget*> others = window_.tabifiedDockWidgets(dock);
        const bool hasTab = std::ranges::any_of(others, [](const QDockWidget* other) { return !other->isHidden(); });
        if (const QWidget* grip = dock->titleBarWidget(); hasTab != (grip != nullptr) && !dock->isHidden()) {
            dock->setTitleBarWidget(hasTab ? new Grip : nullptr);
            delete grip;
        }
    }
}

void DockLayouts::show(const QString& name) const {
    docks_.at(name)->show();
    docks_.at(name)->raise();
}

void DockLayouts::arrange() {
    window_.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window_.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    for (const auto& [name, dock] : docks_) {
        window_.removeDockWidget(dock);
    }
    // The first `shown` of the names are open.
    const auto stack = [this](Qt::DockWidgetArea area, const QStringList& names, int shown) {
        for (const QString& name : names) {
            window_.addDockWidget(area, docks_[name]);
            if (name != names.front()) {
                window_.tabifyDockWidget(docks_[names.front()], docks_[name]);
            }
        }
        for (int index = 0; index < names.size(); ++index) {
            docks_[names[index]]->setVisible(index < shown);
        }
        docks_[names.front()]->raise();
    };
    const int digit = window_.fontMetrics().horizontalAdvance('0');
    const int line = window_.fontMetrics().height();
    const bool designs = current_ == Layout::design;
    stack(designs ? Qt::RightDockWidgetArea : Qt::LeftDockWidgetArea, {"outline", "assets"}, designs ? 2 : 0);
    if (designs) {
        stack(Qt::RightDockWidgetArea, {"inspector", "why", "guide", "verdict", "analysis"}, 3);
        window_.resizeDocks({docks_["outline"], docks_["inspector"]}, {420, 580}, Qt::Vertical);
    } else {
        stack(Qt::RightDockWidgetArea, {"verdict", "analysis", "why", "inspector", "guide"}, 4);
    }
    stack(Qt::BottomDockWidgetArea, {"timeline", "pools", "events", "problems"}, designs ? 0 : 4);
    window_.resizeDocks({docks_["outline"], docks_["why"]}, {digit * (designs ? 42 : 32), digit * 42}, Qt::Horizontal);
    window_.resizeDocks({docks_["timeline"]}, {designs ? line * 8 : std::max(line * 14, window_.height() / 4)},
                        Qt::Vertical);
}

void DockLayouts::choose(Layout layout) {
    if (layout != current_) {
        states_[static_cast<std::size_t>(std::exchange(current_, layout))] = window_.saveState();
        if (!window_.restoreState(states_[static_cast<std::size_t>(layout)])) {
            arrange();
        }
    }
    emit chosen();
}

void DockLayouts::reset() {
    states_ = {};
    arrange();
    emit chosen();
}

void DockLayouts::save(QSettings& settings) {
    states_[static_cast<std::size_t>(current_)] = window_.saveState();
    for (std::size_t index = 0; index < states_.size(); ++index) {
        settings.setValue(stateKeys[index], states_[index]);
    }
}

void DockLayouts::restore(const QSettings& settings) {
    for (std::size_t index = 0; index < states_.size(); ++index) {
        states_[index] = settings.value(stateKeys[index]).toByteArray();
    }
    if (!window_.restoreState(states_[static_cast<std::size_t>(current_)])) {
        arrange();
    }
}

} // namespace farfield
