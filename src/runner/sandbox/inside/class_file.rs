//! Reads the few facts of a Java class file that say whether it can start a program.
//!
//! The layout is in chapter 4 of the JVM's specification. Attributes are skipped unread, since each Java adds new
//! ones, and a parser that checks them refuses some valid classes.

const MAGIC: [u8; 4] = [0xCA, 0xFE, 0xBA, 0xBE];
/// From Java 25 on, `main` need not be public or static, or have a parameter.
const JAVA_25_VERSION: u16 = 69;

const PUBLIC: u16 = 0x1;
const PRIVATE: u16 = 0x2;
const STATIC: u16 = 0x8;
const ABSTRACT: u16 = 0x400;

pub(super) struct Class {
    /// Written as `package/Outer$Inner`.
    pub name: String,
    pub is_public: bool,
    pub has_main: bool,
    /// The names of the classes that this class refers to.
    pub mentions: Vec<String>,
}

impl Class {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes.strip_prefix(&MAGIC)?);
        let (_minor_version, version) = (reader.u16()?, reader.u16()?);
        let pool = reader.pool()?;
        let (flags, this_class, _superclass) = (reader.u16()?, reader.u16()?, reader.u16()?);
        let interfaces = reader.u16()?;
        reader.take(2 * usize::from(interfaces))?;
        let _fields = reader.members(&pool)?;
        let methods = reader.members(&pool)?;
        Some(Self {
            name: pool.class_name(this_class)?,
            is_public: flags & PUBLIC != 0,
            has_main: methods.iter().any(|method| method.is_main(version)),
            mentions: pool.class_names(),
        })
    }
}

/// A field or a method.
struct Member<'a> {
    flags: u16,
    name: &'a [u8],
    descriptor: &'a [u8],
}

impl Member<'_> {
    fn is_main(&self, version: u16) -> bool {
        let takes_arguments = self.descriptor == b"([Ljava/lang/String;)V";
        let can_be_launched = if version >= JAVA_25_VERSION {
            (takes_arguments || self.descriptor == b"()V") && self.flags & (PRIVATE | ABSTRACT) == 0
        } else {
            takes_arguments && self.flags & (PUBLIC | STATIC) == PUBLIC | STATIC
        };
        self.name == b"main" && can_be_launched
    }
}

enum Constant<'a> {
    Text(&'a [u8]),
    Class { name_index: u16 },
    Other,
}

struct Pool<'a>(Vec<Constant<'a>>);

impl<'a> Pool<'a> {
    fn text(&self, index: u16) -> Option<&'a [u8]> {
        let Constant::Text(text) = self.0.get(usize::from(index))? else { return None };
        Some(text)
    }

    fn class_name(&self, index: u16) -> Option<String> {
        let Constant::Class { name_index } = self.0.get(usize::from(index))? else { return None };
        Some(String::from_utf8_lossy(self.text(*name_index)?).into_owned())
    }

    fn class_names(&self) -> Vec<String> {
        (0..=u16::MAX).take(self.0.len()).filter_map(|index| self.class_name(index)).collect()
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn u16(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    fn pool(&mut self) -> Option<Pool<'a>> {
        let count = usize::from(self.u16()?);
        // Constants are numbered from 1.
        let mut constants = vec![Constant::Other];
        while constants.len() < count {
            let tag = *self.0.split_off_first()?;
            let length = match tag {
                1 => self.u16()?.into(),
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                3 | 4 | 9..=12 | 17 | 18 => 4,
                5 | 6 => 8,
                _ => return None,
            };
            let body = self.take(length)?;
            match tag {
                1 => constants.push(Constant::Text(body)),
                7 => constants.push(Constant::Class { name_index: Reader(body).u16()? }),
                // A long or a double takes two entries of the pool.
                5 | 6 => constants.extend([Constant::Other, Constant::Other]),
                _ => constants.push(Constant::Other),
            }
        }
        Some(Pool(constants))
    }

    fn members(&mut self, pool: &Pool<'a>) -> Option<Vec<Member<'a>>> {
        (0..self.u16()?).map(|_| self.member(pool)).collect()
    }

    fn member(&mut self, pool: &Pool<'a>) -> Option<Member<'a>> {
        let (flags, name, descriptor) = (self.u16()?, self.u16()?, self.u16()?);
        let attributes = self.u16()?;
        for _ in 0..attributes {
            let _name = self.u16()?;
            let length = u32::from_be_bytes(self.take(4)?.try_into().ok()?);
            self.take(length.try_into().ok()?)?;
        }
        Some(Member { flags, name: pool.text(name)?, descriptor: pool.text(descriptor)? })
    }
}

#[cfg(test)]
#[test]
fn an_instance_main_counts_from_java_25_on_and_a_file_that_is_cut_off_is_refused() {
    let class_of_version = |version: u8| {
        let pool = b"\0\x07\x01\0\x01A\x07\0\x01\x05.a.long.\x01\0\x04main\x01\0\x03()V";
        let header = b"\0\x01\0\x02\0\0\0\0\0\0";
        let one_method = b"\0\x01\0\0\0\x05\0\x06\0\x01\0\x01\0\0\0\x02..";
        [&MAGIC[..], &[0, 0, 0, version], pool, header, one_method].concat()
    };
    assert!(!Class::parse(&class_of_version(61)).unwrap().has_main);
    let bytes = class_of_version(69);
    let class = Class::parse(&bytes).unwrap();
    assert!(class.has_main && class.is_public && class.name == "A");
    assert!((0..bytes.len()).all(|length| Class::parse(&bytes[..length]).is_none()));
}
