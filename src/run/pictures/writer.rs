//! The sink's end of the pictures: the PostScript document, the SVG files and the book.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Request;
use crate::picture::{Book, Picture, postscript, svg};

/// A file that could not be written.
pub struct Failure(pub PathBuf, pub io::Error);

#[derive(Default)]
pub struct Writer {
    postscript: Option<postscript::Document>,
    images: Option<Images>,
    book: Option<(PathBuf, File, Book)>,
}

impl Writer {
    /// The book's file is created now, so that a wrong path does not cost a whole run.
    pub fn new(request: &Request) -> Result<Writer, Failure> {
        let open_book = |path: &PathBuf| {
            let file = File::create(path).map_err(|error| Failure(path.clone(), error))?;
            let book = Book {
                title: if request.label.is_empty() { "Sudoku" } else { &request.label }.into(),
                paper: request.paper.unwrap_or_default(),
                per_page: request.per_page.unwrap_or_default(),
                entries: Vec::new(),
            };
            Ok((path.clone(), file, book))
        };
        Ok(Writer {
            postscript: request.postscript.then(Default::default),
            images: request.svg.clone().map(|path| Images { path, count: 0, first: None }),
            book: request.pdf.as_ref().map(open_book).transpose()?,
        })
    }

    /// PostScript is appended to `out`.
    pub fn push(&mut self, picture: Picture, out: &mut Vec<u8>) -> Result<(), Failure> {
        if let Some((_, _, book)) = &mut self.book {
            book.entries.extend(picture.entry);
        }
        let Some(page) = picture.page else { return Ok(()) };
        if let Some(document) = &mut self.postscript {
            out.extend(document.add(&page).bytes());
        }
        self.images.as_mut().map_or(Ok(()), |images| images.push(svg::image(&page)))
    }

    pub fn finish(self, out: &mut Vec<u8>) -> Result<(), Failure> {
        out.extend(self.postscript.map(postscript::Document::finish).unwrap_or_default().bytes());
        let book = self.book.map_or(Ok(()), |(path, mut file, book)| {
            file.write_all(&book.pdf()).map_err(|error| Failure(path, error))
        });
        self.images.map_or(Ok(()), Images::finish).and(book)
    }
}

/// One image goes to `a.svg`, and several to `a-1.svg`, `a-2.svg` and so on.
struct Images {
    path: PathBuf,
    count: u64,
    /// Held until it is known whether others follow.
    first: Option<String>,
}

impl Images {
    fn push(&mut self, image: String) -> Result<(), Failure> {
        self.count += 1;
        if self.count == 1 {
            self.first = Some(image);
            return Ok(());
        }
        if let Some(first) = self.first.take() {
            save(numbered(&self.path, 1), &first)?;
        }
        save(numbered(&self.path, self.count), &image)
    }

    fn finish(self) -> Result<(), Failure> {
        self.first.map_or(Ok(()), |only| save(self.path, &only))
    }
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

fn save(path: PathBuf, image: &str) -> Result<(), Failure> {
    std::fs::write(&path, image).map_err(|error| Failure(path, error))
}
