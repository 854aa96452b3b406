//! The bytes are the XML of a sheet. They are packed here, since a changed archive fails its checksum.

#![no_main]

use std::io::{Cursor, Write};

use minhp::read::Format;
use zip::write::{SimpleFileOptions, ZipWriter};

const PARTS: [(&str, &str); 5] = [
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Type="/relationships/officeDocument" Target="book.xml"/></Relationships>"#,
    ),
    (
        "_rels/book.xml.rels",
        r#"<Relationships><Relationship Id="a" Type="/worksheet" Target="sheet.xml"/></Relationships>"#,
    ),
    (
        "book.xml",
        r#"<workbook><sheet name="A" r:id="a"/><calcPr fullCalcOnLoad="1"/></workbook>"#,
    ),
    (
        "styles.xml",
        r#"<styleSheet><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="46"/></cellXfs></styleSheet>"#,
    ),
    ("sharedStrings.xml", "<sst><si><t>M</t></si></sst>"),
];

libfuzzer_sys::fuzz_target!(|sheet: &[u8]| {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let parts = PARTS.map(|(path, xml)| (path, xml.as_bytes()));
    for (path, bytes) in parts.into_iter().chain([("sheet.xml", sheet)]) {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    minhp_fuzz::read(zip.finish().unwrap().get_ref(), &[Format::Xlsx]);
});
