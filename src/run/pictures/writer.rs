//! Writes the pictures: the PostScript document, the SVG files and the book.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek};
use std::path::{Path, PathBuf};

use crate::picture::{Book, Layout, PerPage, Picture, postscript, svg};
use crate::plan::pictures::Request;
use crate::support::identity::Identity;
use crate::support::replace::{Kind, Target};

const SVG: Kind =
    Kind { name: "an SVG image", is_held_by: |file| svg::is_image(BufReader::new(file)) };
const PDF: Kind = Kind {
    name: "a PDF file",
    is_held_by: |mut file| {
        let mut start = [0; 5];
        file.read_exact(&mut start).is_ok() && start == *b"%PDF-"
    },
};

/// What there is to say about a file of pictures.
pub enum Notice {
    Warning(String),
    /// The file does not hold what was asked for.
    Fault(String),
    Unwritable(Failure),
}

/// A file that could not be written.
pub struct Failure(pub PathBuf, pub io::Error);

/// Whether a run got through all its puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// An input was missing, or an error, a signal or a closed pipe stopped the run.
    Partial,
}

/// All the files of pictures of one run. An old file stays as it is until the new one is whole.
#[derive(Default)]
pub struct Writer {
    postscript: Option<postscript::Document>,
    images: Option<Images>,
    book: Option<BookFile>,
}

impl Writer {
    /// Checks the paths, so that a wrong one does not cost a whole run, and changes no file.
    /// `listing` is the file that the text goes to.
    pub fn new(request: &Request, listing: Option<&Path>) -> Result<Writer, Failure> {
        let images = |path: &PathBuf| Images::new(path, listing).map_err(failure(path));
        let book = |path: &PathBuf| BookFile::new(path, request).map_err(failure(path));
        Ok(Writer {
            postscript: request.postscript.then(Default::default),
            images: request.svg.as_ref().map(images).transpose()?,
            book: request.pdf.as_ref().map(book).transpose()?,
        })
    }

    /// PostScript is appended to `out`.
    pub fn push(&mut self, picture: Picture, out: &mut Vec<u8>) -> Result<(), Failure> {
        if let Some(file) = &mut self.book
            && let Err(error) = file.book.push(&picture)
        {
            let failure = Failure(file.path.clone(), error);
            // A part of a page may be missing, so the file would not open.
            self.book = None;
            return Err(failure);
        }
        let Some(page) = picture.page else { return Ok(()) };
        if let Some(document) = &mut self.postscript {
            out.extend(document.add(&page).bytes());
        }
        self.images.as_mut().map_or(Ok(()), |images| images.push(svg::image(&page)))
    }

    /// Appends the end of the PostScript document to `out`.
    pub fn finish_postscript(&mut self, out: &mut Vec<u8>) -> Option<Notice> {
        let document = self.postscript.take()?;
        let warning = document.warning();
        out.extend(document.finish().bytes());
        warning.map(Notice::Warning)
    }

    pub fn finish_files(&mut self, extent: Extent) -> Vec<Notice> {
        let book = self.book.take().map(|file| (file.path.clone(), file.finish(extent)));
        let images = self.images.take().map(|images| (images.path.clone(), images.finish(extent)));
        let notices = |(path, finished): (PathBuf, io::Result<Vec<Notice>>)| {
            finished.unwrap_or_else(|error| vec![Notice::Unwritable(Failure(path, error))])
        };
        book.into_iter().chain(images).flat_map(notices).collect()
    }
}

fn failure(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure(path.into(), error)
}

fn kept(path: &Path, cause: &str) -> Notice {
    Notice::Fault(format!("{}: left as it was, since {cause}", path.display()))
}

const UNFINISHED: &str = "the run is incomplete";

fn incomplete(path: &Path, drawn: u64) -> Notice {
    Notice::Fault(format!("{}: {UNFINISHED}; only {drawn} drawn", path.display()))
}

struct BookFile {
    path: PathBuf,
    target: Target,
    book: Book<BufWriter<File>>,
}

impl BookFile {
    fn new(path: &Path, request: &Request) -> io::Result<BookFile> {
        let layout = Layout {
            title: if request.label.is_empty() { "Sudoku" } else { &request.label }.into(),
            paper: request.paper.unwrap_or_default(),
            per_page: request.per_page.unwrap_or(PerPage::PUZZLES),
            answers: request.answers.unwrap_or_default(),
            first_number: request.first_number,
        };
        let target = Target::new(path, PDF)?;
        let book = Book::new(layout, BufWriter::new(target.scratch()?))?;
        Ok(BookFile { path: path.into(), target, book })
    }

    /// A book that is empty or incomplete is written only where there is none to lose.
    fn finish(self, extent: Extent) -> io::Result<Vec<Notice>> {
        let BookFile { path, target, book } = self;
        let shortfall = match (extent, book.entries(), target.is_occupied()) {
            (Extent::Partial, _, true) => return Ok(vec![kept(&path, UNFINISHED)]),
            (Extent::Whole, 0, true) => return Ok(vec![kept(&path, "there is nothing to draw")]),
            (Extent::Partial, 0, false) => return Ok(vec![incomplete(&path, 0)]),
            (Extent::Partial, drawn, false) => Some(incomplete(&path, drawn)),
            (Extent::Whole, ..) => None,
        };
        let (scratch, warning) = book.finish()?;
        let mut scratch = scratch.into_inner()?;
        scratch.rewind()?;
        target.replace(scratch)?;
        let warning = warning.map(|text| Notice::Warning(format!("{}: {text}", path.display())));
        Ok(warning.into_iter().chain(shortfall).collect())
    }
}

/// One image goes to `a.svg`, and several to `a-1.svg`, `a-2.svg` and so on.
struct Images {
    path: PathBuf,
    target: Target,
    /// The path of the listing, or `None` for the standard output.
    listing: Option<PathBuf>,
    count: u64,
    /// Held until it is known whether others follow.
    first: Option<String>,
}

impl Images {
    fn new(path: &Path, listing: Option<&Path>) -> io::Result<Images> {
        let (target, listing) = (Target::new(path, SVG)?, listing.map(PathBuf::from));
        Ok(Images { path: path.into(), target, listing, count: 0, first: None })
    }

    fn push(&mut self, image: String) -> Result<(), Failure> {
        if self.count == 0 && self.first.is_none() {
            self.first = Some(image);
            return Ok(());
        }
        self.first.take().into_iter().chain([image]).try_for_each(|image| {
            let path = numbered(&self.path, self.count + 1);
            self.save(&path, &image).map_err(failure(&path))?;
            self.count += 1;
            Ok(())
        })
    }

    /// Numbered names are not known at the start, so they are checked here.
    fn save(&self, path: &Path, image: &str) -> io::Result<()> {
        let listing = Identity::of_output(self.listing.as_deref());
        if listing.is_some() && listing == Identity::of_path(path) {
            return Err(io::Error::other("the listing goes there"));
        }
        Target::new(path, SVG)?.replace(image.as_bytes())
    }

    fn finish(self, extent: Extent) -> io::Result<Vec<Notice>> {
        let Images { path, target, mut count, first, .. } = self;
        if count == 0 && target.is_occupied() && extent == Extent::Partial {
            return Ok(vec![kept(&path, UNFINISHED)]);
        }
        if let Some(only) = first {
            target.replace(only.as_bytes())?;
            count = 1;
        }
        Ok(Vec::from_iter((extent == Extent::Partial).then(|| incomplete(&path, count))))
    }
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
