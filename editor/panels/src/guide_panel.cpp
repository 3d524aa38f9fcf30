#include "panels/guide_panel.h"

#include "common/qt_text.h"
#include "farfield/editing/labels.h"
#include "farfield/editing/properties.h"
#include "farfield/formats/values.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"
#include "fix_buttons.h"
#include "scrolling_column.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace farfield {
namespace {

/// Null if it passes, or is out of date.
const Check* firstFailure(const LiveVerdict& live) {
    const std::span<const Check> checks = live.isCurrent() ? live.verdict()->checks : std::span<const Check>();
    const auto failure = std::ranges::find_if(checks, &Check::failed);
    return failure != checks.end() ? &*failure : nullptr;
}

QString resultText(const LiveVerdict& live) {
    if (!live.isCurrent()) {
        return !live.statusText().isEmpty() ? live.statusText()
               : live.isBusy()              ? GuidePanel::tr("Verifying...")
                                            : GuidePanel::tr("It has not been verified.");
    }
    if (const Check* failure = firstFailure(live)) {
        const auto others = std::ranges::count_if(live.verdict()->checks, &Check::failed) - 1;
        return GuidePanel::tr("It does not stream yet.\n%1: %2")
                   .arg(toQt(failure->subject), textOf(*failure).section('\n', 0, 0)) +
               (others > 0 ? GuidePanel::tr("\nDetails has %1 more.").arg(others) : "");
    }
    QStringList sentences{GuidePanel::tr("It streams.")};
    std::ranges::transform(live.verdict()->assumed, std::back_inserter(sentences), toQt);
    return sentences.join('\n');
}

} // namespace

GuidePanel::GuidePanel(Workbench& workbench, LiveVerdict& liveVerdict)
    : Panel(workbench, tr("Guide")),
      liveVerdict_(liveVerdict),
      form_(new QFormLayout),
      memory_(addQuestion(tr("Memory for streaming"),
                          {"64 MiB", "128 MiB", "256 MiB", "512 MiB", "1 GiB", "2 GiB", "4 GiB"},
                          &GuidePanel::setMemory)),
      speed_(addQuestion(
          tr("Top speed"),
          {tr("6 m/s (on foot)"), tr("15 m/s (a horse)"), tr("40 m/s (a car)"), tr("150 m/s (an aircraft)")},
          &GuidePanel::setTopSpeed)),
      storage_(new QComboBox),
      result_(new QLabel),
      fixes_(new FixButtons(workbench)),
      addGround_(makeButton(tr("Add Its Heightmap..."), "import-heightmap")),
      addLevel_(makeButton(tr("Add the Level That Stands on It..."), "import-level")) {
    storage_->setAccessibleName(tr("Slowest storage"));
    storage_->addItems({tr("Hard disk"), tr("SATA SSD"), tr("NVMe"), tr("Network")});
    storage_->setPlaceholderText(tr("not chosen"));
    form_->addRow(tr("Slowest storage"), storage_);
    connect(storage_, &QComboBox::activated, this, &GuidePanel::setStorage);
    auto* title = new QLabel(tr("What must it run on?"));
    title->setObjectName("title");
    result_->setObjectName("sentence");
    result_->setAccessibleName(tr("First verdict"));
    result_->setTextFormat(Qt::PlainText);
    result_->setWordWrap(true);
    result_->setMinimumWidth(1);
    auto* next = new QHBoxLayout;
    next->addWidget(makeButton(tr("Details"), "show-verdict"));
    next->addWidget(makeButton(tr("Tune..."), "tune"));
    next->addWidget(makeButton(tr("Export..."), "export"));
    QVBoxLayout* column = addScrollingColumn(*this);
    column->addWidget(addGround_);
    column->addWidget(addLevel_);
    column->addWidget(title);
    column->addLayout(form_);
    column->addWidget(result_);
    column->addWidget(fixes_);
    column->addLayout(next);
    column->addStretch();
    connect(&bench, &Workbench::focusChanged, this, [this] { markStale(); });
    connect(&liveVerdict, &LiveVerdict::changed, this, [this] { markStale(); });
}

QComboBox* GuidePanel::addQuestion(const QString& label, const QStringList& usual,
                                   void (GuidePanel::*take)(const std::string&)) {
    auto* box = new QComboBox;
    box->setAccessibleName(label);
    box->setEditable(true);
    box->setCompleter(nullptr);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItems(usual);
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 16);
    form_->addRow(label, box);
    const auto submit = [this, box, take] {
        box->lineEdit()->setModified(false);
        (this->*take)(box->currentText().section('(', 0, 0).trimmed().toStdString());
        box->clearFocus(); // so that the tools' keys work again
        refreshNow();
    };
    connect(box, &QComboBox::activated, this, submit);
    connect(box->lineEdit(), &QLineEdit::editingFinished, this, [box, submit] {
        if (box->lineEdit()->isModified()) {
            submit();
        }
    });
    return box;
}

QPushButton* GuidePanel::makeButton(const QString& text, const QString& command) {
    auto* button = new QPushButton(text);
    connect(button, &QPushButton::clicked, this, [this, command] { emit commandAsked(command); });
    return button;
}

std::optional<int> GuidePanel::targetProfile() const {
    const std::vector<Profile>& profiles = bench.world().profiles;
    return bench.profile() != nullptr ? indexOf(profiles, bench.profile()->name)
           : profiles.empty()         ? std::nullopt
                                      : std::optional(0);
}

void GuidePanel::setMemory(const std::string& text) {
    const std::optional<int> profile = targetProfile();
    const Item item =
        profile && bench.world().profiles[*profile].budget.memory ? Item{ItemKind::profile, *profile} : Item{};
    const std::string size = withUnitOf(toQt(text), "1 MiB").toStdString();
    bench.edit(tr("Set the Memory Budget"),
               [&](Design& design) { return assignProperty(design, item, "budget/memory", size); });
}

void GuidePanel::setTopSpeed(const std::string& text) {
    bench.edit(tr("Set Top Speed"), [&](Design& design) {
        return design.world.players.empty() ? Error{"place a player first"}
                                            : assignProperty(design, {ItemKind::player}, "top_speed", text);
    });
}

void GuidePanel::setStorage(int choice) {
    const std::optional<int> profile = targetProfile();
    bench.edit(tr("Set Storage"), [&](Design& design) {
        std::vector<Profile>& profiles = design.world.profiles;
        (profile ? profiles[*profile] : profiles.emplace_back(Profile{.name = "target"})).storage =
            Storage{static_cast<StoragePreset>(choice + 1)};
    });
}

void GuidePanel::refresh() {
    const World& world = bench.world();
    addGround_->setVisible(bench.document().lacksGround());
    addLevel_->setVisible(bench.document().lacksLevel());
    const std::optional<int> index = targetProfile();
    const Profile profile = index ? world.profiles[*index] : Profile{};
    const auto display = [](QComboBox& box, const std::string& text) {
        if (!box.lineEdit()->isModified() && !box.view()->isVisible()) {
            box.setCurrentIndex(-1);
            box.setEditText(toQt(text));
            box.lineEdit()->setPlaceholderText(tr("not chosen"));
        }
    };
    const std::optional<Bytes> memory = profile.budget.appliedTo(world.budget).memory;
    display(*memory_, memory ? formatSize(*memory) : "");
    const std::optional<double> speed = world.players.empty() ? std::nullopt : world.players.front().topSpeed;
    display(*speed_, speed ? text::join(*speed, " m/s") : "");
    speed_->setToolTip(world.players.empty() ? "" : plainTip(tr("Of %1").arg(toQt(world.players.front().name))));
    storage_->setCurrentIndex(profile.storage ? static_cast<int>(profile.storage->preset) - 1 : -1);
    fixes_->display(firstFailure(liveVerdict_));
    result_->setText(toQt(withoutKeys(resultText(liveVerdict_).toStdString())));
}

} // namespace farfield
