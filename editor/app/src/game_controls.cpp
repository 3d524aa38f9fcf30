#include "game_controls.h"

#include "common/qt_text.h"
#include "farfield/viewport/viewport.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"
#include "style/controls.h"
#include "workbench/workbench.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QCoreApplication>
#include <QLabel>
#include <QMouseEvent>
#include <QSlider>
#include <QStyleOptionSlider>

#include <bit>

namespace farfield {
namespace {

// The slider's scale is logarithmic, and has only round sizes: those with at most six significant bits.
constexpr int stepBits = 5;
constexpr int stepsPerDoubling = 1 << stepBits;
constexpr int lowestPosition = stepBits * stepsPerDoubling;
constexpr int highestPosition = 62 * stepsPerDoubling;

int sliderPositionOf(Bytes bytes) {
    const Bytes least = std::max<Bytes>(bytes, stepsPerDoubling);
    const int doublings = static_cast<int>(std::bit_width(least)) - 1;
    return (doublings - 1) * stepsPerDoubling + static_cast<int>(least >> (doublings - stepBits));
}

Bytes bytesAtPosition(int position) {
    return static_cast<Bytes>(stepsPerDoubling + position % stepsPerDoubling)
           << (position / stepsPerDoubling - stepBits);
}

Budget budgetOf(const Workbench& bench) {
    return bench.profile() != nullptr ? bench.profile()->budget.appliedTo(bench.world().budget) : bench.world().budget;
}

/// Until the user moves it, the camera frames what is loaded. That would hide the change that is about to be watched.
void holdCamera(Viewport& viewport) {
    viewport.setCamera(viewport.camera());
}

/// A press beside the handle starts a drag there. Otherwise it would repeat page steps, each of them an edit.
class JumpingSlider : public QSlider {
public:
    using QSlider::QSlider;

protected:
    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() != Qt::LeftButton || handle().contains(event->position().toPoint())) {
            QSlider::mousePressEvent(event);
            return;
        }
        const int side = handle().width();
        setSliderDown(true);
        setValue(QStyle::sliderValueFromPosition(minimum(), maximum(), qRound(event->position().x()) - side / 2,
                                                 width() - side));
        const QPointF middle = handle().center();
        QMouseEvent onHandle(event->type(), middle, mapToGlobal(middle), event->button(), event->buttons(),
                             event->modifiers());
        QSlider::mousePressEvent(&onHandle);
    }

private:
    QRect handle() const {
        QStyleOptionSlider option;
        initStyleOption(&option);
        return style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
    }
};

/// The memory budget of the world, or of the chosen profile.
class BudgetControl : public QObject {
    Q_DECLARE_TR_FUNCTIONS(BudgetControl)

public:
    BudgetControl(Workbench& bench, Viewport& viewport, QToolBar& bar)
        : QObject(&bar),
          bench_(bench),
          slider_(new JumpingSlider(Qt::Horizontal)),
          figure_(new QLabel),
          hard_(new QCheckBox(tr("Hard"))) {
        const int digit = bar.fontMetrics().horizontalAdvance('0');
        slider_->setAccessibleName(tr("Memory budget"));
        slider_->setToolTip(tr("Drag to try another memory budget. It is kept when you let go."));
        slider_->setFocusPolicy(Qt::TabFocus);
        slider_->setFixedWidth(digit * 24);
        slider_->setPageStep(stepsPerDoubling / 2);
        figure_->setAccessibleName(tr("Size of the memory budget"));
        figure_->setFixedWidth(digit * 10);
        hard_->setAccessibleName(tr("Hard budget"));
        hard_->setToolTip(tr("Never exceed the budget: the detail that is needed least gives way"));
        hard_->setFocusPolicy(Qt::TabFocus);
        auto* caption = new QLabel(tr("Memory"));
        caption->setObjectName("muted");
        caption->setIndent(4);
        actions_ = {bar.addWidget(caption), bar.addWidget(slider_), bar.addWidget(figure_), bar.addWidget(hard_)};

        connect(slider_, &QSlider::valueChanged, this, [&viewport] { holdCamera(viewport); });
        connect(slider_, &QSlider::valueChanged, this, &BudgetControl::slide);
        connect(slider_, &QSlider::sliderReleased, this, &BudgetControl::keep);
        connect(hard_, &QCheckBox::clicked, this, [this](bool hard) {
            change(hard ? tr("Make the Budget Hard") : tr("Make the Budget Soft"), {.hard = hard});
        });
        connect(&bench, &Workbench::focusChanged, this, &BudgetControl::display);
        connect(&bench.document(), &WorldDocument::started, this, [this] {
            const QSignalBlocker quiet(slider_);
            slider_->setRange(0, 0);
        });
    }

private:
    void slide(int position) {
        const Bytes memory = bytesAtPosition(position);
        tried_ = memory;
        figure_->setText(toQt(text::bytes(memory)));
        slider_->isSliderDown() ? bench_.preview().tryMemoryBudget(memory) : keep();
    }

    void keep() {
        if (const std::optional<Bytes> memory = std::exchange(tried_, std::nullopt)) {
            change(tr("Set the Memory Budget"), {.memory = memory});
        }
    }

    void change(const QString& name, const BudgetChange& keys) {
        const Profile* chosen = bench_.profile();
        const std::optional<int> profile =
            chosen != nullptr ? indexOf(bench_.world().profiles, chosen->name) : std::nullopt;
        bench_.edit(name, [&](Design& design) {
            if (profile) {
                BudgetChange& own = design.world.profiles[*profile].budget;
                own.memory = keys.memory ? keys.memory : own.memory;
                own.hard = keys.hard ? keys.hard : own.hard;
            } else {
                design.world.budget = keys.appliedTo(design.world.budget);
            }
        });
        display();
    }

    void display() {
        const Budget budget = budgetOf(bench_);
        for (QAction* action : actions_) {
            action->setVisible(budget.memory.has_value());
        }
        hard_->setChecked(budget.hard);
        if (!budget.memory || slider_->isSliderDown()) {
            return;
        }
        const QSignalBlocker quiet(slider_);
        const int position = sliderPositionOf(*budget.memory);
        // The scale stays, so that the handle does not jump, until the budget reaches one of its ends.
        if (position <= slider_->minimum() || position >= slider_->maximum()) {
            slider_->setRange(std::clamp(position - 5 * stepsPerDoubling, lowestPosition, highestPosition),
                              std::min(position + 2 * stepsPerDoubling, highestPosition));
        }
        slider_->setValue(position);
        figure_->setText(toQt(text::bytes(*budget.memory)));
    }

    Workbench& bench_;
    QSlider* slider_;
    QLabel* figure_;
    QCheckBox* hard_;
    QList<QAction*> actions_;
    /// Where the slider has been moved to since it was pressed.
    std::optional<Bytes> tried_;
};

/// A chooser for each switch of the world that the preview runs.
class SwitchControls : public QObject {
    Q_DECLARE_TR_FUNCTIONS(SwitchControls)

public:
    SwitchControls(Workbench& bench, Viewport& viewport, QToolBar& bar)
        : QObject(&bar), bench_(bench), viewport_(viewport), bar_(bar) {
        // A snapshot for each update would slow a fast scenario down.
        timer_.setSingleShot(true);
        timer_.setInterval(100);
        connect(&timer_, &QTimer::timeout, this, &SwitchControls::showValues);
        connect(&bench.preview(), &QtPreview::changed, this, [this] {
            const std::shared_ptr<const SceneData>& scene = bench_.preview().openedWorld().scene;
            if (const std::vector<Switch> now = scene != nullptr ? scene->world->switches : std::vector<Switch>();
                now != switches_) {
                rebuild(now);
            } else if (!switches_.empty() && !timer_.isActive()) {
                timer_.start();
            }
        });
    }

private:
    void rebuild(const std::vector<Switch>& switches) {
        switches_ = switches;
        qDeleteAll(std::exchange(actions_, {})); // with their widgets
        choosers_.clear();
        if (!switches_.empty()) {
            actions_ << bar_.addSeparator();
        }
        for (const Switch& each : switches_) {
            QStringList values;
            for (const std::string& value : each.values) {
                values << toQt(value);
            }
            QComboBox* chooser = addChooser(bar_, bar_.fontMetrics().elidedText(toQt(each.name), Qt::ElideRight, 160),
                                            tr("Switch: %1").arg(toQt(each.name)));
            actions_ << bar_.actions().back();
            chooser->setToolTip(plainTip(chooser->accessibleName()));
            chooser->addItems(values);
            connect(chooser, &QComboBox::activated, this, [this, each](int choice) {
                holdCamera(viewport_);
                if (const Status status = bench_.preview().setSwitch(each.name, each.values[choice]); !status) {
                    bench_.reportError(status.error());
                }
            });
            choosers_.push_back(chooser);
        }
        showValues();
    }

    void showValues() {
        const std::shared_ptr<const PreviewSnapshot> snapshot = bench_.preview().snapshot();
        for (std::size_t index = 0; snapshot != nullptr && index < switches_.size(); ++index) {
            // A snapshot of the past may be of a world with other switches.
            const std::optional<int> then = indexOf(snapshot->scene->world->switches, switches_[index].name);
            if (QComboBox* chooser = choosers_[index]; !chooser->view()->isVisible()) {
                chooser->setCurrentIndex(then ? chooser->findText(toQt(snapshot->switchValues[*then])) : -1);
            }
        }
    }

    Workbench& bench_;
    Viewport& viewport_;
    QToolBar& bar_;
    std::vector<Switch> switches_;
    std::vector<QComboBox*> choosers_;
    QList<QAction*> actions_;
    QTimer timer_;
};

void addProfileChooser(Workbench& bench, QToolBar& toolBar) {
    QComboBox* chooser = addChooser(toolBar, QObject::tr("Profile"),
                                    QObject::tr("Profile: the platform to preview, analyse and export"));
    QAction* action = toolBar.actions().back();
    action->setVisible(false);
    QObject::connect(chooser, &QComboBox::activated, chooser, [&bench](int choice) {
        bench.chooseProfile(choice > 0 ? bench.world().profiles[choice - 1].name : "");
    });
    QObject::connect(&bench, &Workbench::focusChanged, chooser, [&bench, chooser, action] {
        const std::vector<Profile>& profiles = bench.world().profiles;
        QStringList names{QObject::tr("None")};
        for (const Profile& profile : profiles) {
            names << toQt(profile.name);
        }
        const Profile* chosen = bench.profile();
        setChoices(*chooser, names, chosen != nullptr ? indexOf(profiles, chosen->name).value_or(-1) + 1 : 0);
        action->setVisible(!profiles.empty());
    });
}

} // namespace

void addGameControls(Workbench& bench, Viewport& viewport, QToolBar& bar) {
    addProfileChooser(bench, bar);
    new BudgetControl(bench, viewport, bar);
    new SwitchControls(bench, viewport, bar);
}

} // namespace farfield
