#include "import_form.h"

#include "farfield/editing/lod_proposal.h"
#include "style/theme.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

namespace farfield {

ImportForm::ImportForm(QWidget* parent)
    : QDialog(parent), form_(new QFormLayout), errorLabel_(new QLabel), progress_(new QProgressBar) {
    worker_.setMaxThreadCount(1);
}

ImportForm::~ImportForm() {
    ++job_;
    worker_.waitForDone();
}

QLineEdit* ImportForm::addField(const QString& name, const QString& help) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setToolTip(help);
    form_->addRow(name, field);
    return field;
}

QLineEdit* ImportForm::addPathField(const QString& name, const QString& help, std::function<QString()> choose) {
    QLineEdit* field = addField(name, help);
    connect(field->addAction(themedIcon("open"), QLineEdit::TrailingPosition), &QAction::triggered, this,
            [field, choose = std::move(choose)] {
                if (const QString path = choose(); !path.isEmpty()) {
                    field->setText(path);
                }
            });
    return field;
}

QLineEdit* ImportForm::addFolderField(const QString& help) {
    return addPathField(tr("Into folder"), help,
                        [this] { return QFileDialog::getExistingDirectory(this, tr("Choose a Folder")); });
}

void ImportForm::layOut(QWidget* picture, int formDigits, std::initializer_list<QLabel*> labels) {
    const auto showAsItIs = [](QLabel* label) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
    };
    showAsItIs(errorLabel_);
    errorLabel_->setObjectName("error");
    form_->addRow(errorLabel_);

    auto* grid = new QGridLayout(this);
    grid->setSpacing(12);
    grid->addWidget(picture, 0, 0, Qt::AlignTop);
    grid->addLayout(form_, 0, 1);
    grid->setColumnMinimumWidth(1, fontMetrics().horizontalAdvance('0') * formDigits);
    int row = 1;
    for (QLabel* label : labels) {
        showAsItIs(label);
        grid->addWidget(label, row++, 0, 1, 2);
    }
    progress_->setTextVisible(false);
    QSizePolicy keepsItsRoom = progress_->sizePolicy();
    keepsItsRoom.setRetainSizeWhenHidden(true);
    progress_->setSizePolicy(keepsItsRoom);
    grid->addWidget(progress_, row, 0);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    grid->addWidget(buttons, row, 1);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    import_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
}

Result<std::optional<double>> ImportForm::viewDistanceIn(const QLineEdit& field) {
    const QString text = field.text().trimmed();
    if (text.isEmpty() || !field.isEnabled()) {
        return std::optional<double>();
    }
    const Result<double> metres = parseViewDistance(text.toStdString());
    return metres ? Result(std::optional(*metres)) : Error{"View distance: " + metres.error().message + "."};
}

void ImportForm::refuse(const Error& error) {
    ++job_;
    end(error);
}

int ImportForm::begin(JobKind kind) {
    const int number = ++job_;
    worker_.clear();
    importing_ = kind == JobKind::import;
    cancelled_ = false;
    import_->setEnabled(!importing_);
    errorLabel_->clear();
    progress_->setRange(0, 0); // until the job gives a figure
    progress_->show();
    return number;
}

void ImportForm::end(const Error& error) {
    importing_ = false;
    import_->setEnabled(true);
    errorLabel_->setText(inDialogWords(error.message));
    progress_->setRange(0, 100);
    progress_->reset();
    progress_->hide();
}

ProgressSink ImportForm::progressOf(int number) {
    return [this, number, shown = -1](double done) mutable {
        if (const int percent = static_cast<int>(done * 100); std::exchange(shown, percent) != percent) {
            deliver(number, [this, percent] {
                progress_->setRange(0, 100);
                progress_->setValue(percent);
            });
        }
        return number == job_ && !cancelled_;
    };
}

void ImportForm::deliver(int number, std::function<void()> function) {
    const auto ifCurrent = [this, number, function = std::move(function)] {
        if (number == job_) {
            function();
        }
    };
    QMetaObject::invokeMethod(this, ifCurrent, Qt::QueuedConnection);
}

void ImportForm::reject() {
    cancelled_ = true;
    if (!importing_) {
        QDialog::reject();
    }
}

} // namespace farfield
